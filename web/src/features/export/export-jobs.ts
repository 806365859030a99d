import { type PaintRequest, paint } from "../../engine/paint.ts";
import type { Picture } from "../../engine/picture.ts";
import { current, type Session } from "../../engine/session.ts";
import { pointsCsv } from "../../scene/csv.ts";
import type { Scene } from "../../scene/scene.ts";
import { bandsOf, type Tint } from "./bands.ts";
import { type FigureInput, figureOf } from "./figure.ts";
import { contextOf, measurer, rasterise } from "./png.ts";
import { pythonScript } from "./python.ts";
import { rScript } from "./r.ts";
import type { Script } from "./recipe.ts";
import { toSvg } from "./svg.ts";

/** A figure of about 800 units across then fills ten inches at 300 dots an inch. */
const PRINT_DENSITY = 4;

/** Without a request there is no model, and the figure has only the points. */
type Drawing = FigureInput & { request?: PaintRequest };

function readTint({ image, x, y }: NonNullable<Picture["tint"]>): Tint {
  const { width, height } = image;
  const context = contextOf(width, height);
  context.drawImage(image, 0, 0);
  image.close();
  return { x, y, pixels: context.getImageData(0, 0, width, height) };
}

async function draw(session: Session, { request, ...input }: Drawing) {
  const picture = request && (await paint(current(session).model, request));
  const colours = input.palette.classes.slice(0, request?.colours.length);
  const bands = picture?.tint ? bandsOf(readTint(picture.tint), colours, input.frame) : [];
  return figureOf(input, picture, bands, measurer());
}

export const EXPORT_JOBS = {
  exportText(
    session: Session,
    { format, scene }: { format: "r" | "python" | "csv" | "model"; scene: Scene },
  ): Script {
    const { model } = current(session);
    if (format === "r") return rScript(scene, model);
    if (format === "python") return pythonScript(scene, model);
    return { text: format === "csv" ? pointsCsv(scene, model) : JSON.stringify(model), caveats: [] };
  },

  async exportSvg(session: Session, drawing: Drawing) {
    const figure = await draw(session, drawing);
    return { text: toSvg(figure), image: await rasterise(figure, 2).convertToBlob() };
  },

  async exportPng(session: Session, drawing: Drawing) {
    return { image: await rasterise(await draw(session, drawing), PRINT_DENSITY).convertToBlob() };
  },
};

declare module "../../engine/jobs.ts" {
  interface Jobs extends Readonly<typeof EXPORT_JOBS> {}
}
