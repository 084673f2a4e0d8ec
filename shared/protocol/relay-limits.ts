/** A longer message is sent in parts of this size. */
export const partBytes = 128 * 1024

/** What a relay must let through: a part with its kind and authenticator, and the relay's own header. */
export const maxFrameBytes = partBytes + 256

/** How often a host pings its guests, and a relay its sockets. Three missed pings end a connection. */
export const pingMs = 8000
