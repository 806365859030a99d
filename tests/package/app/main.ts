import { load, type Model, SvmError } from "svm-playground";
import "svm-playground/element";

function show(id: string, value: unknown) {
  document.getElementById(id)?.append(JSON.stringify(value));
}

const svm = await load();
const model: Model = svm.train([[0], [1], [5], [6]], ["a", "a", "b", "b"], { kernel: "linear" });
try {
  // @ts-expect-error The types know the kernels' names.
  svm.train([[0], [1]], ["a", "b"], { kernel: "rbf" });
} catch (error) {
  if (error instanceof SvmError) show("library", [model.predict([[7]]), error.code]);
}

const element = document.createElement("svm-playground");
element.addEventListener("svm-trained", ({ detail }) => show("element", detail.confusion), { once: true });
element.scene = { dataset: "cats", options: { gamma: 10 } };
document.body.append(element);
