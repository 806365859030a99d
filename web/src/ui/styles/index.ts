import { unsafeCSS } from "lit";
import temml from "temml/dist/Temml-Local.css?raw";
import access from "./access.css?inline";
import controls from "./controls.css?inline";
import layout from "./layout.css?inline";
import menus from "./menus.css?inline";
import panel from "./panel.css?inline";
import plot from "./plot.css?inline";
import present from "./present.css?inline";
import theme from "./theme.css?inline";

/** A font face does nothing inside a shadow root. */
const formulas = temml.replace(/@font-face\s*{[^}]*}/, "");

/** Lit adopts these as constructed style sheets, which a Content Security Policy does not block. */
export const STYLES = [formulas, theme, controls, layout, plot, panel, menus, present, access].map(unsafeCSS);
