/** Shows typed memory as a tree of variables. */
import { type EvaluationScope, getMemoryState, type Pointer, type Reference } from "@ndrange/backend-check/debug";
import { type CType, formatTypeName, getCTypeSize } from "@ndrange/compiler";
import { formatTypedScalar, scalarTypes } from "@ndrange/launch/elements";

/** Either kind of child is created only when it is requested, since a buffer may have millions of elements. */
export interface VariableNode {
  readonly name: string;
  readonly value: string;
  readonly type?: string;
  /** OpenCL C that evaluates to it. */
  readonly expression?: string;
  readonly reference?: Reference;
  readonly listMembers?: () => VariableNode[];
  readonly elements?: { readonly count: number; readonly getElement: (index: number) => VariableNode };
}

/** The work-item whose pointers are resolved. */
type Owner = Pick<EvaluationScope, "machine" | "item">;

/** The limits of an aggregate's summary. A vector always shows all its components. */
const maximumSummaryLength = 8;
const maximumSummaryDepth = 2;

export function createVariableNode(
  owner: Owner,
  name: string,
  reference: Reference,
  expression?: string,
): VariableNode {
  const { type } = reference;
  const node = { name, value: formatReference(owner, reference), type: formatTypeName(type), expression, reference };
  const operand = expression && (/^[\w.[\]]+$/.test(expression) ? expression : `(${expression})`);
  const sequence = findSequence(owner, reference);
  if (sequence && sequence.count > 0) {
    const getElement = (index: number): VariableNode =>
      createVariableNode(owner, `[${index}]`, getElementReference(sequence, index), operand && `${operand}[${index}]`);
    return { ...node, elements: { count: sequence.count, getElement } };
  }
  const members = listMemberReferences(reference);
  const listMembers = (): VariableNode[] =>
    members.map(([member, each]) => createVariableNode(owner, member, each, operand && `${operand}.${member}`));
  return members.length > 0 ? { ...node, listMembers } : node;
}

export function formatReference(owner: Owner, reference: Reference, depth = 0): string {
  const { type, extent, offset } = reference;
  const formatChild = (child: Reference): string => formatReference(owner, child, depth + 1);
  if (type.kind === "vector")
    return `(${listMemberReferences(reference)
      .map(([, each]) => formatChild(each))
      .join(", ")})`;
  if (type.kind === "array" || type.kind === "struct" || type.kind === "union") {
    const members = listMemberReferences(reference);
    const sequence = findSequence(owner, reference);
    const count = sequence?.count ?? members.length;
    const length = depth < maximumSummaryDepth ? Math.min(count, maximumSummaryLength) : 0;
    const parts = sequence
      ? Array.from({ length }, (_, index) => formatChild(getElementReference(sequence, index)))
      : members.slice(0, length).map(([name, each]) => `.${name} = ${formatChild(each)}`);
    return `{${[...parts, ...(length < count ? ["..."] : [])].join(", ")}}`;
  }
  if (type.kind === "image") return type.name;
  const state = getMemoryState(reference, getCTypeSize(type));
  if (state !== "valid") return `<${state}>`;
  if (type.kind === "pointer")
    return formatPointer(readPointer(owner, reference), findSequence(owner, reference)?.count);
  const scalar = scalarTypes[type.kind === "scalar" ? type.name : type.kind === "atomic" ? type.value.name : "uint"];
  const value = scalar.get(extent.view, extent.start + offset);
  return scalar.name === "bool" ? String(value !== 0) : formatTypedScalar(value, scalar);
}

function formatPointer({ extent, offset }: Pointer, count: number | undefined): string {
  if (extent.isNull) return offset === 0 ? "NULL" : `0x${(offset >>> 0).toString(16)}`;
  const displacement = offset === 0 ? "" : ` ${offset < 0 ? "-" : "+"} ${Math.abs(offset)} bytes`;
  const countText = count ? ` (${count} element${count === 1 ? "" : "s"})` : "";
  return `${extent.space} '${extent.name}'${displacement}${countText}`;
}

function readPointer({ machine, item }: Owner, { target, extent: source, offset }: Reference): Pointer {
  if (target) return target;
  const address = source.view.getInt32(source.start + offset, true);
  const extent = machine.findExtent(item, address);
  return { extent, offset: (address - extent.address) | 0 };
}

/** Consecutive values of `type`. */
type Sequence = Reference & { readonly count: number };

/** The elements of an array, or those from a pointer to the end of its object. */
function findSequence(owner: Owner, reference: Reference): Sequence | undefined {
  const { type, extent, offset } = reference;
  if (type.kind === "array") return { extent, offset, type: type.element, count: type.length ?? 0 };
  if (type.kind !== "pointer" || getMemoryState(reference, getCTypeSize(type)) !== "valid") return undefined;
  const elementSize = getCTypeSize(type.pointee);
  if (elementSize === 0) return undefined;
  const target = readPointer(owner, reference);
  const count = Math.max(Math.floor((target.extent.size - target.offset) / elementSize), 0);
  return {
    ...target,
    type: type.pointee.kind === "void" ? byteType : type.pointee,
    count: target.extent.isNull ? 0 : count,
  };
}

const byteType: CType = { kind: "scalar", name: "uchar", size: 1, isFloat: false, isSigned: false };

function getElementReference({ extent, offset, type }: Reference, index: number): Reference {
  return { extent, offset: offset + index * getCTypeSize(type), type };
}

/** The components of a vector, or the fields of a struct or union, including those of its anonymous members. */
function listMemberReferences({ extent, offset, type }: Reference): [name: string, reference: Reference][] {
  if (type.kind === "vector") {
    return Array.from({ length: type.width }, (_, lane) => [
      type.width <= 4 ? "xyzw".charAt(lane) : `s${lane.toString(16)}`,
      getElementReference({ extent, offset, type: type.element }, lane),
    ]);
  }
  if (type.kind !== "struct" && type.kind !== "union") return [];
  return type.fields.flatMap((field) => {
    const member = { extent, offset: offset + field.offset, type: field.type };
    return field.name ? [[field.name, member]] : listMemberReferences(member);
  });
}
