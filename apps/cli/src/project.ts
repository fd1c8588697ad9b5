/** A separate module, so that the project file parser gets its own chunk and loads only if a project file exists. */
export { findProject } from "@ndrange/launch/project";
