/** The number in a panel's tab. */
export const TabCount = ({ count }: { count: number }) => count > 0 && <span className="muted">{count}</span>
