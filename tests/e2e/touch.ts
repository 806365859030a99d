import type { Page } from "@playwright/test";

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

type Pixel = readonly [number, number];

/** Moves a finger in a straight line, as the screen would report it, and rests before lifting so that nothing flings. */
export async function swipe(page: Page, [left, top]: Pixel, [across, down]: Pixel) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, share) =>
    device.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: type === "touchEnd" ? [] : [{ x: left + share * across, y: top + share * down }],
    });
  await touch("touchStart", 0);
  for (let step = 1; step <= 6; step++) await touch("touchMove", step / 6);
  await page.waitForTimeout(120);
  await touch("touchEnd", 1);
  await device.detach();
}

export async function middleOf(locator): Promise<Pixel> {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}
