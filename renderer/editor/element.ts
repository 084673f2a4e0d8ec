type Child = Node | string | false | undefined

/** Strings become text nodes, so nothing that a plan says is ever read as markup. */
export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  className: string,
  ...children: Child[]
) {
  const node = document.createElement(name)
  node.className = className
  node.append(...children.filter((child) => child !== false && child !== undefined))
  return node
}

/** A button that a click does not focus, so that the editor keeps its selection. */
export function button(className: string, onPress: () => void, ...children: Child[]) {
  const node = element('button', className, ...children)
  node.type = 'button'
  node.addEventListener('mousedown', (event) => event.preventDefault())
  node.addEventListener('click', onPress)
  return node
}

export function named<Node extends HTMLElement>(node: Node, role: string, label: string) {
  node.role = role
  node.ariaLabel = label
  return node
}
