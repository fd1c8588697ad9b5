/** `ndrange/algorithms`: separate from the main entry, so that other programs never load it. */
export * from "@ndrange/algorithms";
