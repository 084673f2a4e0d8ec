export interface Book {
  isbn: string
  title: string
  author: string
  pence: number
}

export const books: Book[] = [
  { isbn: '0001', title: 'Jane Eyre', author: 'Charlotte Brontë', pence: 799 },
  { isbn: '0002', title: 'Middlemarch', author: 'George Eliot', pence: 999 },
]

export const findBook = (isbn: string) => books.find((book) => book.isbn === isbn)
