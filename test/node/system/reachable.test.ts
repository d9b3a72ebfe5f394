import { expect, test } from 'vitest';
import { reachableAddresses } from '../../../src/node/config/machine.js';

const at = (device: string, address: string, netmask = '255.255.255.0') => ({
  device,
  address,
  netmask,
  internal: device === 'lo',
});

test("the address that is offered first is a real network's, before Docker's, a virtual machine's and a VPN's", () => {
  const virtual = [
    at('lo', '127.0.0.1'),
    at('docker0', '172.17.0.1'),
    at('virbr0', '192.168.122.1'),
    at('tun0', '10.8.0.2'),
    at('vEthernet (WSL)', '172.29.0.1'),
  ];
  for (const real of [
    at('wlan0', '192.168.0.11'),
    at('Wi-Fi', '10.1.2.3'),
    at('en0', '172.20.10.2'),
    at('eth0', '200.17.202.5'),
  ]) {
    expect(reachableAddresses([...virtual, at('eth1', '169.254.3.4'), at('wlan0', 'fe80::1'), real])[0]).toBe(
      real.address,
    );
  }
});

test('a network on which someone has been heard comes before any other', () => {
  const own = [at('wlan0', '192.168.0.11'), at('wg0', '10.9.0.1')];
  expect(reachableAddresses(own, ['10.9.0.7'])).toEqual(['10.9.0.1', '192.168.0.11']);
});
