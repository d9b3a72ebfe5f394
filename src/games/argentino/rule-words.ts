/** Each house rule, for the lobby. The rules' own schema describes them in English. */
export const RULES_IN_PORTUGUESE = {
  target: 'Os pontos que vencem o jogo: 15 ou 30.',
  flor: 'Três cartas do mesmo naipe são flor, que anula o envido.',
};
