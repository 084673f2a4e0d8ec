import { searchBooks } from '../catalogue/search'

export const routes = {
  'GET /api/books': (request: Request) =>
    Response.json(searchBooks(new URL(request.url).searchParams.get('q') ?? '')),
}
