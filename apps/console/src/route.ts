import { createStore } from './store.js';

/** `#/ada/tasks/ID`. Each part is empty where the address has none. */
export interface HashRoute {
  employee: string;
  view: string;
  id: string;
}

export const place = createStore(routeIn(location.hash));
addEventListener('hashchange', () => place.set(routeIn(location.hash)));

export function hrefOf(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join('/')}`;
}

function routeIn(hash: string): HashRoute {
  const [employee = '', view = '', ...id] = hash.startsWith('#/') ? hash.slice(2).split('/') : [];
  return { employee: decoded(employee), view: decoded(view), id: decoded(id.join('/')) };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
