// Inputs for a message's fields, which may be records, lists and the cases of sealed types.

import { h } from './dom.js';
import { fieldInput } from './fields.js';

/** @typedef {import('./dev-api.js').Field} Field */
/** @typedef {{element: HTMLElement, read(): unknown}} Part */

/**
 * Returns the inputs of a record. It reads as an object without the fields that were left empty.
 *
 * @param {string} id
 * @param {Field[]} fields
 */
export function recordInputs(id, fields) {
  const parts = fields.map((field) => ({ name: field.name, ...partOf(`${id}-${field.name}`, field) }));
  return {
    elements: parts.map(({ element }) => element),
    read: () => Object.fromEntries(parts.map(({ name, read }) => [name, read()]).filter(([, value]) => value !== null)),
  };
}

/** @type {(id: string, field: Field) => Part} */
function partOf(id, field) {
  const { name, fields, items, cases } = field;
  const content = fields ? recordInputs(id, fields) : items ? listInputs(id, items) : cases && caseInputs(id, cases);
  if (!content) return fieldInput(id, { ...field, label: name });
  // A disabled group does not hold up its form with inputs that are required and empty.
  /** @type {HTMLInputElement} */
  const given = h('input', { id: `${id}--given`, type: 'checkbox', onchange: () => (group.disabled = !given.checked) });
  const legend = h('legend', {}, field.required ? name : h('label', { class: 'switch' }, given, name));
  /** @type {HTMLFieldSetElement} */
  const group = h('fieldset', { class: 'nested', disabled: !field.required }, legend, content.elements);
  return { element: group, read: () => (group.disabled ? null : content.read()) };
}

/** @type {(id: string, items: Omit<Field, 'name'>) => {elements: HTMLElement[], read(): unknown}} */
function listInputs(id, items) {
  /** @type {Part[]} */
  const parts = [];
  const list = h('div', {});
  const add = () => {
    const part = partOf(`${id}-${parts.length}`, { ...items, name: `${parts.length + 1}`, required: true });
    parts.push(part);
    list.append(part.element);
  };
  return {
    elements: [
      list,
      h('button', { id: `${id}--add`, type: 'button', onclick: add }, 'Add'),
      h('button', { id: `${id}--remove`, type: 'button', onclick: () => parts.pop()?.element.remove() }, 'Remove last'),
    ],
    read: () => parts.map((part) => part.read()),
  };
}

/** @type {(id: string, cases: NonNullable<Field['cases']>) => {elements: HTMLElement[], read(): unknown}} */
function caseInputs(id, cases) {
  const forms = cases.map(({ type, fields }) => recordInputs(`${id}-${type}`, fields));
  const body = h('div', {}, forms[0].elements);
  const show = () => body.replaceChildren(...forms[select.selectedIndex].elements);
  const options = cases.map(({ type }) => h('option', { value: type }, type));
  /** @type {HTMLSelectElement} */
  const select = h('select', { id: `${id}--type`, onchange: show }, options);
  return {
    elements: [h('label', {}, 'type', select), body],
    read: () => ({ type: select.value, ...forms[select.selectedIndex].read() }),
  };
}
