// The user's choices, which last from one visit to the next.

import { byId } from './dom.js';

const storageKey = 'inarow settings 1';
const valueOf = (control) => (control.type === 'checkbox' ? control.checked : control.value);

export const settings = () => ({
  engine: byId('engine').value,
  level: byId('level').valueAsNumber,
  movetime: Number(byId('movetime').value),
  hints: byId('hints').checked,
});

// A browser may forbid storage. The settings then last as long as the page.
function stored() {
  try {
    return JSON.parse(localStorage.getItem(storageKey)) ?? {};
  } catch {
    return {};
  }
}

export function remember(control) {
  try {
    localStorage.setItem(storageKey, JSON.stringify({ ...stored(), [control.id]: valueOf(control) }));
  } catch { /* as above */ }
}

// recall sets the controls: by a link's values, or else the stored ones, or else the usual ones.
export function recall(fromLink) {
  const values = { engine: 'second', level: '10', movetime: '1000', hints: true, ...stored(), ...fromLink };
  byId('hints').checked = values.hints;
  for (const id of ['engine', 'level', 'movetime']) byId(id).value = values[id];
  if (byId('engine').selectedIndex < 0) byId('engine').value = '';
}
