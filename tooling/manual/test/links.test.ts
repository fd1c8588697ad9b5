import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { expect, test } from "vitest";
import { findPages, readMarkdownTokens, root } from "./pages.ts";

const findLinks = (page) =>
  readMarkdownTokens(page)
    .filter(({ type, href }) => (type === "link" || type === "image") && !URL.canParse(href))
    .map(({ href }) => {
      const [path, anchor] = decodeURI(href).split("#");
      return { href, target: path ? join(dirname(page), path) : page, anchor };
    });

function findAnchors(page) {
  const slugger = new Slugger();
  return readMarkdownTokens(page)
    .filter(({ type }) => type === "heading")
    .map(({ tokens }) => slugger.slug(tokens.map(({ text }) => text).join("")));
}

const isLinkValid = ({ target, anchor }) =>
  existsSync(join(root, target)) && (!anchor || findAnchors(target).includes(anchor));

test.each(findPages("**/*.md"))("every link in %s leads to a file or a heading", (page) => {
  expect(findLinks(page).filter((link) => !isLinkValid(link))).toEqual([]);
});

test("the README lists every page of the manual", () => {
  const listed = findLinks("README.md").map(({ target }) => target);
  expect(findPages("docs/*.md").filter((page) => !listed.includes(page))).toEqual([]);
});
