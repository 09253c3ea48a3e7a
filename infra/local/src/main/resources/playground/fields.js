// Inputs for the fields of a message or of a game's settings.

import { h, words } from './dom.js';

/** @typedef {import('./dev-api.js').Field & {label?: string, hint?: string}} Field */

/** @typedef {{element: HTMLElement, read(): unknown, write(value: unknown): void}} Input */

/**
 * Returns a labelled input. An empty one reads as null.
 *
 * @param {string} id
 * @param {Field} field
 * @returns {Input}
 */
export function fieldInput(id, field) {
  const { kind, values, required } = field;
  const label = field.label ?? words(field.name);

  if (kind === 'boolean') {
    const box = h('input', { id, type: 'checkbox', role: 'switch' });
    return {
      element: h('label', { class: 'switch' }, box, label),
      read: () => box.checked,
      write: (value) => (box.checked = value === true),
    };
  }
  if (values) {
    /** @type {unknown[]} */
    const choices = required ? values : [null, ...values];
    const options = choices.map((choice) => h('option', { value: String(choice) }, words(String(choice ?? 'none'))));
    const select = h('select', { id }, options);
    return {
      element: h('label', {}, label, select),
      read: () => choices[select.selectedIndex],
      write: (value) => (select.selectedIndex = choices.indexOf(value)),
    };
  }

  const numeric = kind === 'integer' || kind === 'number';
  const isText = kind === 'string';
  const input = h('input', {
    id,
    type: numeric ? 'number' : 'text',
    step: kind === 'number' && 'any',
    required: required && !isText,
    autocomplete: 'off',
    placeholder: field.hint ?? (numeric || isText ? null : `${kind}, as JSON`),
  });
  return {
    element: h('label', {}, label, input),
    read() {
      if (input.value === '') return isText && required ? '' : null;
      if (isText) return input.value;
      if (numeric) return input.valueAsNumber;
      try {
        return JSON.parse(input.value);
      } catch {
        throw new Error(`${label} must be JSON, such as [1, 2] or {"x": 1}`);
      }
    },
    write: (value) => (input.value = value == null ? '' : isText ? String(value) : JSON.stringify(value)),
  };
}

/**
 * Returns the fields of a game's settings or choice. One whose default is null may be left empty.
 *
 * @param {Record<string, unknown> | null | undefined} defaults
 * @param {Field[]} [described]
 * @returns {Field[]}
 */
export function fieldsWith(defaults, described = []) {
  return described.map((field) => ({ ...field, required: (defaults?.[field.name] ?? null) !== null }));
}
