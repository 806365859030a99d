/** Only a classic script knows its own address, and only while it first runs. */
const scriptAddress = (document.currentScript as HTMLScriptElement | null)?.src;

const onTheWeb = (address?: string) => (address?.startsWith("http") ? address.split("#")[0] : undefined);

/** The index.html beside the script may as well be the course's own front page. */
async function pageBesideScript(): Promise<string | undefined> {
  if (!onTheWeb(scriptAddress)) return undefined;
  const page = new URL("index.html", scriptAddress).href;
  const response = await fetch(page, { signal: AbortSignal.timeout(5000) });
  const html = response.headers.get("content-type")?.includes("html");
  return html && (await response.text()).includes("svmPlaygroundCode") ? page : undefined;
}

/** The address of a whole playground that others can open, where one is known. */
export async function playgroundAddress(element: HTMLElement): Promise<string | undefined> {
  const stated = element.getAttribute("share-url");
  if (stated === null) return pageBesideScript().catch(() => undefined);
  // A link resolves its address as the browser does, and does not throw on a bad one.
  return onTheWeb(Object.assign(document.createElement("a"), { href: stated }).href);
}
