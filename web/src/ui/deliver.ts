/** A browser reads the blob some time after the click, and does not say when. */
const KEPT = 60_000;

/** Starts a download. A sandbox without `allow-downloads` drops it silently, so offer the content as well. */
export function saveFile(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
}

/** Copies a box's text, or leaves it selected where the clipboard is forbidden. Gives a sentence to show. */
export async function copyText(box: HTMLInputElement | HTMLTextAreaElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(box.value);
    return "Copied.";
  } catch {
    box.focus();
    box.select();
    return "This page may not use the clipboard. The text is selected for you to copy.";
  }
}
