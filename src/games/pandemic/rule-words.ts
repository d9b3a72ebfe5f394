/** Each house rule, for the lobby. The rules' own schema names and describes them in English. */
export const RULES_IN_PORTUGUESE = {
  map: { name: 'mapa', about: 'A disposição das paredes: 1 ou 2.' },
};
