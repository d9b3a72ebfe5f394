/** What a page must know of its server. Nothing here needs Node. */

/** A page's WebSocket is `/socket?key=KEY`. The key reaches the page as its link's fragment. */
export const SOCKET_PATH = '/socket';

/** Why the server closed a socket. */
export const CLOSED = { finished: 1000, tooFast: 1008, tooLarge: 1009, wrongKey: 4001 } as const;
