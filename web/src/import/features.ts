import { unsafeCSS } from "lit";
import { exportMenu } from "../export/menu.ts";
import type { Feature } from "../ui/feature.ts";
import styles from "./files.css?inline";

export const FILE_FEATURES: Feature[] = [{ styles: unsafeCSS(styles), start: exportMenu }];
