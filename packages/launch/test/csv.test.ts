import { expect, test } from "vitest";
import { encodeMemory } from "../src/session/index.ts";
import { getScalars, loadContents, runKernel } from "./support.ts";

const loadCsv = (type, text) => loadContents(type, { file: "a.csv" }, { "a.csv": Buffer.from(text) });

test.each([
  ["one row", "uchar", "10,20,30", [10, 20, 30]],
  ["a BOM, semicolons and decimal commas", "float", "\ufeffa;b\r\n1,5;2\r\n-3;4,25\r\n", [1.5, 2, -3, 4.25]],
  ["a title, a header and empty rows", "int", 'Run,2024\n\n"a, b",c\n1,2\n,\n3,4\n', [1, 2, 3, 4]],
  ["a declared delimiter", "float", "sep=;\nvalue\n1,5\n2\n", [1.5, 2]],
  ["UTF-16 and tabs", "int", Buffer.from("\ufeff1\t2\r\n3\t4", "utf16le"), [1, 2, 3, 4]],
  ["NumPy's savetxt", "int", "# a b\n1.0e+00 2.0e+00\n", [1, 2]],
  ["the index of pandas", "int", ",a,b\n0,7,8\n1,9,10\n", [7, 8, 9, 10]],
  ["columns named as lanes", "int2", "label,y,x\nfirst,1,2\nsecond,3,4", [2, 1, 4, 3]],
  ["a column of labels", "int", "name,value\nleft,1\nright,2", [1, 2]],
  ["the default names and the index of pandas", "int", ",0,1\n0,7,8\n1,9,10\n", [7, 8, 9, 10]],
  ["a series of pandas", "float", ",0\n0,1.5\n1,2.5\n", [1.5, 2.5]],
  ["the default names of pandas over its floats", "float", "0,1\n7.0,0.5\n2.5,3.0\n", [7, 0.5, 2.5, 3]],
  ["years and labels", "int", "country,2019,2020\nFrance,5,6\nSpain,7,8", [5, 6, 7, 8]],
  ["a header of years that is marked", "int", "#2019,2020\n5,6\n7,8", [5, 6, 7, 8]],
  ["a first row that is marked as data", "int3", "+0,1,2\n0,2,3", [0, 1, 2, 0, 2, 3]],
  ["a header above 0,1", "int", "a,b\n0,1\n7,4", [0, 1, 7, 4]],
  ["consecutive integers", "int", "0,1,2\n3,4,5", [0, 1, 2, 3, 4, 5]],
  ["a counter from 0", "int", "0,1\n1,7\n2,4", [0, 1, 1, 7, 2, 4]],
  ["a ramp from 0", "float", "0\n0.25\n0.5", [0, 0.25, 0.5]],
  ["years as data", "int", "2019,2020\n1999,2005", [2019, 2020, 1999, 2005]],
  ["two columns of integers", "int", "1,5\n2,25", [1, 5, 2, 25]],
  ["a title over two columns of integers", "int", "Pairs\n1,5\n2,25", [1, 5, 2, 25]],
  ["a column for each lane", "float2", "1,5\n2,25", [1, 5, 2, 25]],
  ["two named columns", "float", "a,b\n1,5\n2,25", [1, 5, 2, 25]],
  ["two columns that are no decimals", "float", "1,5\n2,20", [1, 5, 2, 20]],
  ["one column of decimal commas", "float", "1,5\n-0,0625\n3", [1.5, -0.0625, 3]],
  ["special values", "float", "nan,-inf,−1", [Number.NaN, -Infinity, -1]],
  ["64-bit integers", "ulong", "18446744073709551615", [2n ** 64n - 1n]],
])("CSV with %s is read as %s", async (_, type, text, expected) => expect(await loadCsv(type, text)).toEqual(expected));

test.each([
  ["uchar", "1,256", 'a.csv: row 1, column 2: "256" does not fit in uchar'],
  ["int", "1.5", "does not fit in int"],
  ["float", "1e39", "does not fit in float"],
  ["int", "10,2O\n3,4", 'row 1, column 2: "2O" is not a number'],
  ["int", "1,2\n3", "row 2, column 2: it is empty"],
  ["int", '"1,234",5', "may separate thousands"],
  ["float", "1,5;1.234", "has a point, but the file has decimal commas"],
  ["float", "value\n1,5\n2,25", "1,5 may be one number or two"],
  ["float", "1,5\n2,25", "row 1: 1,5 may be one number or two; add the first line sep=; for one"],
  ["float", "1.234,5\n2,5E-03", "may be one number or two"],
  ["int", "0,1,2\n1,2,3\n4,5,6", 'row 1: "0,1,2" may be a header or data; start the row with #'],
  ["float", "Sales\n2019;2020\n1,5;2,5", 'row 2: "2019,2020" may be a header or data'],
  ["float", "0\n1.5\n2.5", "may be a header or data"],
  ["float", "400,450,500\n0.1,0.7,0.3\n0.2,0.5,0.1", "may be a header or data"],
  ["int", ",5\n7,2", "row 1, column 1: it is empty"],
  ["int2", "1,2,3\n4,5,6", "it has 3 columns, but must have 2 for each int2"],
  ["Item", "id,tag,p,q\n1,2,3,4", "no column for the field at.x"],
  ["int", "#DIV/0!,2\n3,4", '"#DIV/0!" is not a number'],
  ["int", "value\nn/a\n2", '"n/a" is not a number'],
  ["float", "value\nabout 1.5\n2", '"about 1.5" is not a number'],
  ["float", "about 1.5\n2", '"about 1.5" is not a number'],
  ["int", "1\n2\n\n4", "row 3: it is empty"],
  ["float", 'value\n""\n20\n30\n', "row 2: it is empty"],
  ["float", '10\n""\n20\n', "row 2: it is empty"],
  ["int", "a,b", "it has no row of numbers"],
])("CSV for %s with %j is rejected", (type, text, message) => expect(loadCsv(type, text)).rejects.toThrow(message));

test.each([
  ["float", "a.csv", { values: [0.1, 2, "NaN", "-0"], shape: [2, 2] }, "0.1,2\nNaN,-0\n"],
  ["float", "a.csv", { values: [1, 5, 2, 25], shape: [2, 2] }, "1,+5\n2,25\n"],
  ["int", "a.csv", { values: [0, 1, 7, 4], shape: [2, 2] }, "0,+1\n7,4\n"],
  [
    "Item",
    "a.tsv",
    [{ tag: 1, id: "9007199254740993", at: [3, 4] }],
    "tag\tid\tat.x\tat.y\n1\t9007199254740993\t3\t4\n",
  ],
])("%s is saved as %s, and reads back", async (type, file, a, text) => {
  const saved = await runKernel(`global ${type} *a`, "", { args: { a } });
  const bytes = await encodeMemory(saved.memory[0], file);
  expect(Buffer.from(bytes).toString()).toBe(text);
  const loaded = await runKernel(`global ${type} *a`, "", { args: { a: { file } }, files: { [file]: bytes } });
  expect([getScalars(loaded), loaded.memory[0].shape]).toEqual([getScalars(saved), saved.memory[0].shape]);
});
