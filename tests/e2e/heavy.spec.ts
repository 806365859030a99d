import { expect, lastEvent, open, settled, test } from "./support.ts";

const LARGE = "dataset=moons&size=6000&noise=0.3";

/** The tint's class on a coarse grid over the plot: whether each place is bluer than it is red. */
const regionsOf = ({ image }) => {
  const context = new OffscreenCanvas(40, 20).getContext("2d");
  context.drawImage(image, 0, 0, 40, 20);
  const { data } = context.getImageData(12, 5, 16, 10);
  return Array.from({ length: 160 }, (_, place) => data[4 * place + 2] > data[4 * place]);
};

test("a slider over many points is followed by a sketch, which is named, near the model, and never counted", async ({
  page,
}) => {
  await open(page, `${LARGE}&gamma=0.01`);
  await page.locator("svm-playground").evaluate(({ store, shadowRoot }, source) => {
    const regions = new Function(`return ${source}`)();
    window.seen = [];
    store.training.picture.subscribe((picture) => {
      const each = {
        sketched: Boolean(store.training.sketched.peek()),
        counted: Boolean(store.fit.peek()),
        regions: regions(picture.tint),
      };
      window.seen.push(each);
      setTimeout(() => (each.note = shadowRoot.querySelector(".notice-room").textContent));
    });
  }, String(regionsOf));
  await page.getByRole("slider", { name: "gamma" }).hover();
  await page.mouse.down();
  await page.waitForFunction(() => window.seen.at(-1).sketched === false && window.seen.length > 2);
  await page.mouse.up();
  await settled(page);

  const seen = await page.evaluate(() => window.seen);
  const [before, sketch, model] = [seen[0], seen[1], seen.at(-1)];
  expect(sketch).toMatchObject({
    sketched: true,
    counted: false,
    note: expect.stringContaining("A sketch from 1,500"),
  });
  expect(model).toMatchObject({ sketched: false, counted: true });
  const differences = (other) => model.regions.filter((blue, place) => blue !== other.regions[place]).length;
  expect(differences(sketch)).toBeLessThan(differences(before) / 3);
  expect(await page.evaluate(() => window.events.map(({ points }) => points))).toEqual([6000, 6000]);
  expect(await lastEvent(page)).toMatchObject({ status: "optimal" });
});
