import { hashText } from '../review/text/hash'

/**
 * What `GET /proof/<nonce>` answers. While the host is down, any local user can listen on its port,
 * so a browser asks for this before it sends its token again.
 */
export const proofOf = (token: string, nonce: string) => hashText(`${nonce}:${token}`)
