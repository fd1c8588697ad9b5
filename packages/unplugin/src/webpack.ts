import { unplugin } from "./index.ts";

const ndrange: typeof unplugin.webpack = unplugin.webpack;
export default ndrange;
