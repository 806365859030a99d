// sessionStorage ends with its tab, so the next person at the computer finds nothing. A sandbox forbids it.

const PREFIX = "svm-playground/";

export function readFromTab(key: string): string | undefined {
  try {
    return sessionStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Without `text`, it removes the key. Returns false where storage is forbidden or full. */
export function writeToTab(key: string, text?: string): boolean {
  try {
    if (text === undefined) sessionStorage.removeItem(PREFIX + key);
    else sessionStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

export const tabHasStorage = () => writeToTab("probe", "") && writeToTab("probe");
