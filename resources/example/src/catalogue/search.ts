import { books } from './books'

export const searchBooks = (query: string) =>
  books.filter(({ title, author }) => `${title} ${author}`.toLowerCase().includes(query.toLowerCase()))
