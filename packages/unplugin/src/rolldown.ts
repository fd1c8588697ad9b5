import { unplugin } from "./index.ts";

const ndrange: typeof unplugin.rolldown = unplugin.rolldown;
export default ndrange;
