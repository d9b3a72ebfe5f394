import { type NetworkInterfaceInfo, networkInterfaces } from 'node:os';

/** This machine's addresses, or none where the system refuses to list them. */
export function ownAddresses(): (NetworkInterfaceInfo & { device: string })[] {
  try {
    return Object.entries(networkInterfaces()).flatMap(([device, all = []]) => all.map((one) => ({ ...one, device })));
  } catch {
    return [];
  }
}

/** Loopback, or the address of an interface. An IPv6 zone is ignored. */
export function isOwnAddress(ip: string): boolean {
  const bare = ip.replace(/%.*/, '');
  return bare.startsWith('127.') || ownAddresses().some(({ address }) => address === bare);
}

const toNumber = (ipv4: string): number => ipv4.split('.').reduce((sum, part) => (sum << 8) | Number(part), 0);

/** Only a netmask tells whether an address that ends in 255 is a host, so only this machine's networks are known. */
export function isOwnBroadcast(ipv4: string): boolean {
  return ownAddresses().some(({ family, address, netmask }) => {
    if (family !== 'IPv4') return false;
    const hostBits = ~toNumber(netmask);
    return hostBits > 1 && (toNumber(address) | hostBits) === toNumber(ipv4);
  });
}

/** Devices that lead to this machine's own containers and virtual machines, or into a VPN. */
const VIRTUAL =
  /^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]|cni|podman|flannel|bridge\d|u?tun|tap|wg|zt|tailscale)|vEthernet|VirtualBox|VMware/i;
/** From the least likely network for friends to share to the most: self-assigned, Docker's, any other, and a home's. */
const LIKELIHOOD = [/^169\.254\./, /^172\.(1[7-9]|2\d|3[01])\./, /^(?!192\.168\.)/, /^/];

/** This machine's IPv4 addresses, with the one that others most likely reach first. `peers` are known to be in reach. */
export function reachableAddresses(
  own: readonly Pick<ReturnType<typeof ownAddresses>[number], 'address' | 'netmask' | 'internal' | 'device'>[],
  peers: readonly string[] = [],
): string[] {
  const merit = ({ address, netmask, device }: (typeof own)[number]): number => {
    const shared = peers.some(
      (peer) => peer !== address && !((toNumber(peer) ^ toNumber(address)) & toNumber(netmask)),
    );
    return (
      100 * Number(shared) + 10 * Number(!VIRTUAL.test(device)) + LIKELIHOOD.findIndex((kind) => kind.test(address))
    );
  };
  const usable = own.filter(({ address, internal }) => !internal && !address.includes(':'));
  return usable.sort((a, b) => merit(b) - merit(a)).map(({ address }) => address);
}
