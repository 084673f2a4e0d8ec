import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'

/** Names a text as it is on the screen. `crypto.subtle` is no option: guests on plain HTTP lack it. */
export const hashText = (text: string) => bytesToHex(sha256(utf8ToBytes(text)))
