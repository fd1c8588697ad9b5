/** A page imports this module dynamically, which puts the front end and the built-in library in their own chunk. */
export { compile } from "@ndrange/compiler";
