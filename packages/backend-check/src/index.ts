export { checkAdapter } from "./adapter.ts";
export { checkTarget } from "./target.ts";
