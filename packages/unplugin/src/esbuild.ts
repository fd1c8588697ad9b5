import { unplugin } from "./index.ts";

const ndrange: typeof unplugin.esbuild = unplugin.esbuild;
export default ndrange;
