import { unplugin } from "./index.ts";

const ndrange: typeof unplugin.rollup = unplugin.rollup;
export default ndrange;
