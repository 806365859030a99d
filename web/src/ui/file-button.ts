import { html } from "lit";

/** A button that asks for files. It takes any kind, since a wrong one is better explained than greyed out. */
export function fileButton(label: string, take: (files: File[], event: Event) => void, many = false) {
  const ask = ({ currentTarget }: Event) =>
    ((currentTarget as Element).nextElementSibling as HTMLElement).click();
  const change = (event: Event) => {
    const box = event.target as HTMLInputElement;
    const files = [...(box.files ?? [])];
    box.value = "";
    if (files.length) take(files, event);
  };
  return html`<button @click=${ask}>${label}</button>
    <input type="file" hidden aria-label=${label} ?multiple=${many} @change=${change} />`;
}
