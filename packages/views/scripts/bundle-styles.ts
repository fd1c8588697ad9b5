/** Bundles the style sheets into one file, which a host can copy or link to. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "lightningcss";

const root = join(import.meta.dirname, "..");
const { code } = bundle({ filename: join(root, "src/styles/index.css"), minify: true });
writeFileSync(join(root, "dist/style.css"), code);
