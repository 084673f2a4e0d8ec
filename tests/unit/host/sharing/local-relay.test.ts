import { expect, test } from 'vitest'
import { localAddress } from '../../../../electron/host/sharing/local-relay'

const on = (...addresses) => addresses.map((address) => ({ address }))

test('a link for the local network names a real interface, and never a public address', () => {
  expect(
    localAddress({ lo: on('127.0.0.1'), docker0: on('172.17.0.1'), en0: on('fe80::1', '192.168.1.20') }),
  ).toBe('192.168.1.20')
  expect(() => localAddress({ lo: on('127.0.0.1'), eth0: on('203.0.113.7') })).toThrow('no local network')
})
