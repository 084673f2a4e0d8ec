const quantities = new Map<string, number>()

export const addToCart = (isbn: string) => quantities.set(isbn, (quantities.get(isbn) ?? 0) + 1)

export const cartLines = () => [...quantities].map(([isbn, quantity]) => ({ isbn, quantity }))
