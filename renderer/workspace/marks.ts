/** Notes in the page's performance timeline when something that a user waits for has been painted. */
export function markPainted(name: 'plans' | 'plan'): void {
  requestAnimationFrame(() => setTimeout(() => performance.mark(name)))
}
