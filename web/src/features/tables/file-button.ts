import { html } from "lit";

/** No `accept` list: tables come with every ending, and another kind of file is better explained than greyed out. */
export function fileButton(label: string, open: (file: File) => void, chosen?: (event: Event) => void) {
  const pick = ({ currentTarget }: Event) =>
    ((currentTarget as Element).nextElementSibling as HTMLElement).click();
  const take = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    input.value = "";
    chosen?.(event);
    if (file) open(file);
  };
  return html`<button @click=${pick}>${label}</button><input type="file" hidden @change=${take} />`;
}
