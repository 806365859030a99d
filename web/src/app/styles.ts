import { unsafeCSS } from "lit";
import temml from "temml/dist/Temml-Local.css?raw";
import formulaBoxes from "../panels/formulas.css?inline";
import legend from "../panels/legend.css?inline";
import panel from "../panels/panel.css?inline";
import notices from "../plot/notice-room.css?inline";
import plot from "../plot/plot.css?inline";
import access from "../ui/styles/access.css?inline";
import controls from "../ui/styles/controls.css?inline";
import files from "../ui/styles/files.css?inline";
import menus from "../ui/styles/menus.css?inline";
import theme from "../ui/styles/theme.css?inline";
import layout from "./layout.css?inline";
import present from "./present.css?inline";

/** A font face does nothing inside a shadow root. */
const formulas = temml.replace(/@font-face\s*{[^}]*}/, "");

/** Lit adopts these as constructed style sheets, which a Content Security Policy does not block. */
export const STYLES = [
  formulas,
  theme,
  controls,
  layout,
  plot,
  notices,
  legend,
  panel,
  formulaBoxes,
  menus,
  present,
  access,
  files,
].map(unsafeCSS);
