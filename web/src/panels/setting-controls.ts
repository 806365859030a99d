import { nothing } from "lit";
import { regenerate } from "../scene/edits.ts";
import { withOptions } from "../scene/scene.ts";
import { checkScene } from "../scene/schema.ts";
import { type SettingKey, type Slider, setting, settingOf } from "../scene/settings.ts";
import type { Store } from "../state/store.ts";
import { slider } from "../ui/slider.ts";

/** Whether a setting has a control now: it must matter to the scene, and not be hidden. */
export function offered(store: Store, key: SettingKey): boolean {
  return store.shows(key) && Boolean(setting(key).applies?.(store.scene.value));
}

/** Sets one setting, under the same rules as a link. */
export function setSetting(store: Store, key: SettingKey, value: unknown): void {
  const change = { [key]: value };
  store.edit((scene) => {
    checkScene(setting(key).option ? { options: change } : change);
    if (setting(key).option) return withOptions(scene, change);
    return key === "size" || key === "noise" ? regenerate(scene, change) : { ...scene, ...change };
  });
}

export function settingSlider(store: Store, key: SettingKey) {
  if (!offered(store, key)) return nothing;
  const value = settingOf(store.scene.value, key) as number;
  const set = (next: number) => setSetting(store, key, next);
  const spec = setting(key).slider as Slider;
  return slider(
    store,
    { ...spec, help: spec.helpIn?.(store.scene.value) || spec.help },
    value,
    set,
    store.isLocked(key),
  );
}
