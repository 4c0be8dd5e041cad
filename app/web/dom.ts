// Making elements. A string becomes a text node, so nothing from a file is ever read as markup.

export function byId<Type extends Element = HTMLElement>(id: string): Type {
  return document.querySelector(`#${id}`) as Type;
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** One of the symbols in index.html. */
export function icon(name: string): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(namespace, 'use')).setAttribute('href', `#i-${name}`);
  return svg;
}

/** Keeps right-to-left text from reordering the words around it. */
export function isolated(text: string): HTMLElement {
  return element('bdi', '', text);
}
