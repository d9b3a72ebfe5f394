/** Each house rule, for the lobby. The rules' own schema names and describes them in English. */
export const RULES_IN_PORTUGUESE = {
  target: { name: 'pontos', about: 'Os pontos que vencem o jogo: 15 ou 30.' },
  flor: { name: 'flor', about: 'Três cartas do mesmo naipe são flor, que anula o envido.' },
};
