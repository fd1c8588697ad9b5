import { unplugin } from "./index.ts";

const ndrange: typeof unplugin.vite = unplugin.vite;
export default ndrange;
