/** The built-in library. Each file is parsed lazily, when one of its functions is first requested. */

import { at } from "../arrays.ts";
import type { BuildOptions } from "../build-options.ts";
import { createLibraryChecker, type LibraryChecker } from "../checker/index.ts";
import { findBuiltinType } from "../checker/named-types.ts";
import type { FunctionDefinition, FunctionSymbol } from "../checker/typed-tree.ts";
import { type CType, formatTypeName, isNumeric, isSameType, scalars } from "../checker/types.ts";
import { type Language, selectLanguage } from "../language.ts";
import { parse } from "../parser/parse.ts";
import { createPredefinedMacroLookup } from "../predefined-macros.ts";
import { preprocess } from "../preprocessor/preprocess.ts";
import { Diagnostics } from "../source/diagnostics.ts";
import { getSpanLocation, SourceFile } from "../source/source-file.ts";
import type { Target } from "../target.ts";
import { findIntrinsic, formatPrototypes } from "./intrinsics.ts";
import { createTargetMacros, createTypeMacros, type Macros, softwareDoubleMacros } from "./macros.ts";
import type { LibraryUnit } from "./unit.ts";
import { headers, units, unitsByName } from "./units.generated.ts";

const libraries = new Map<string, Library>();

export function getLibrary(target: Target, options: BuildOptions): Library {
  const language = {
    ...selectLanguage(target, options),
    version: 300,
    hasDoubleLiterals: true,
    hasGenericSpace: true,
  } as const;
  const key = JSON.stringify([target, language]);
  return libraries.getOrInsertComputed(key, () => new Library(target, language));
}

export function isDefinedInLibrary(name: string): boolean {
  return Object.hasOwn(unitsByName, name);
}

function findDefiningUnits(name: string): LibraryUnit[] {
  return isDefinedInLibrary(name) ? (unitsByName[name] ?? []).map((index) => at(units, index)) : [];
}

export class Library {
  readonly target: Target;
  private readonly language: Language;
  private readonly diagnostics = new Diagnostics();
  private readonly checker: LibraryChecker;
  private readonly loaded = new Set<string>();

  constructor(target: Target, language: Language) {
    this.target = target;
    this.language = language;
    const declareMissing = (name: string): void => this.declareIntrinsic(name);
    this.checker = createLibraryChecker({ target, diagnostics: this.diagnostics, declareMissing });
  }

  get hasRelaxedMath(): boolean {
    return this.language.hasRelaxedMath;
  }

  /** Whether the build requires correctly rounded `float` division and `sqrt`, which the device lacks. */
  get roundsDivisionInSoftware(): boolean {
    return !this.target.ieeeFloats && this.language.hasCorrectlyRoundedDivideSqrt;
  }

  /** Whether the build requires correctly rounded `float` division and `sqrt`, which are not the device's default. */
  get roundsDivisionOnRequest(): boolean {
    return (
      this.roundsDivisionInSoftware ||
      (!!this.target.approximatesDivision && this.language.hasCorrectlyRoundedDivideSqrt)
    );
  }

  /** Whether float division needs a guard: the device may be wrong for a huge divisor, and relaxed math is off. */
  get guardsDivision(): boolean {
    return !this.target.ieeeFloats && !this.language.hasRelaxedMath;
  }

  /**
   * The overload of `name` with exactly these parameter `types`. A generic pointer parameter is the fallback for any
   * address space.
   */
  findOverload(name: string, types: readonly CType[]): FunctionSymbol | undefined {
    const typeNames = types.map((type) => formatTypeName(getValueType(type)));
    for (const unit of findDefiningUnits(name)) this.loadUnit(unit, (type) => typeNames.includes(type));
    const candidate = selectOverload(this.checker.getOverloads(name), types);
    // Overloads for vectors and for `half` are rare, so a miss must not load every instantiation.
    if (candidate || types.some((type) => type.kind === "vector" || type === scalars.half)) return candidate;
    return selectOverload(this.getOverloads(name), types);
  }

  getOverloads(name: string): readonly FunctionSymbol[] {
    for (const unit of findDefiningUnits(name)) this.loadUnit(unit, () => true);
    return this.checker.getOverloads(name);
  }

  /** Type-checks the body of `symbol`. Returns undefined for an intrinsic. */
  checkDefinition(symbol: FunctionSymbol): FunctionDefinition | undefined {
    const definition = this.checker.define(symbol);
    this.failOnErrors();
    return definition;
  }

  private loadUnit(unit: LibraryUnit, isRequested: (type: string) => boolean): void {
    const isAvailable = (type: string): boolean => this.language.hasDouble || !type.startsWith("double");
    for (const name of unit.types.length === 0 ? [""] : unit.types.filter(isRequested).filter(isAvailable)) {
      const key = `${unit.path}<${name}>`;
      if (this.loaded.has(key)) continue;
      this.loaded.add(key);
      // Declare all overloads of a helper before overload resolution sees a call to it.
      for (const helper of unit.needs) this.getOverloads(helper);
      const type = findBuiltinType(name, this.language.version);
      this.declareFile(new SourceFile(key, unit.text), type && isNumeric(type) ? createTypeMacros(type) : {});
    }
  }

  private declareIntrinsic(name: string): void {
    const intrinsic = findIntrinsic(name);
    if (intrinsic) this.declareFile(new SourceFile(name, formatPrototypes(name, intrinsic)), {});
  }

  private declareFile(file: SourceFile, unitMacros: Macros): void {
    const { target, language, diagnostics } = this;
    const macros: Macros = {
      ...createTargetMacros(target),
      ROUNDS_IN_SOFTWARE: Number(this.roundsDivisionInSoftware),
      HAS_DOUBLE: Number(language.hasDouble),
      ALLOWS_UNSAFE_MATH: Number(language.hasUnsafeMath),
      ...(target.softwareFloats && unitMacros.S === "double" ? softwareDoubleMacros : {}),
      ...unitMacros,
    };
    const standard = createPredefinedMacroLookup(target, language);
    const lookUpMacro: typeof standard = (name) =>
      Object.hasOwn(macros, name) ? String(macros[name]) : standard(name);
    const { tokens } = preprocess(file, { predefined: lookUpMacro, files: headers, includePaths: ["."] }, diagnostics);
    this.checker.declare(parse(tokens, (word) => findBuiltinType(word, language.version) !== undefined, diagnostics));
    this.failOnErrors();
  }

  private failOnErrors(): void {
    const firstError = this.diagnostics.list.find(({ severity }) => severity === "error");
    if (!firstError) return;
    const { file, line, column } = getSpanLocation(firstError.span);
    throw new Error(`Internal error in the built-in library: ${file}:${line}:${column}: ${firstError.message}`);
  }
}

function getValueType(type: CType): CType {
  if (type.kind === "pointer") return getValueType(type.pointee);
  return type.kind === "atomic" ? type.value : type;
}

function selectOverload(overloads: readonly FunctionSymbol[], types: readonly CType[]): FunctionSymbol | undefined {
  const findMatch = (allowGeneric: boolean): FunctionSymbol | undefined =>
    overloads.find(
      ({ parameterTypes }) =>
        parameterTypes.length === types.length &&
        parameterTypes.every((parameter, index) => acceptsArgument(parameter, at(types, index), allowGeneric)),
    );
  return findMatch(false) ?? findMatch(true);
}

function acceptsArgument(parameter: CType, argument: CType, allowGeneric: boolean): boolean {
  if (parameter.kind !== "pointer" || argument.kind !== "pointer") return isSameType(parameter, argument);
  const isSpaceCompatible = parameter.space === argument.space || (allowGeneric && parameter.space === "generic");
  return isSpaceCompatible && (parameter.pointee.kind === "void" || isSameType(parameter.pointee, argument.pointee));
}
