/** Each house rule, for the lobby. The rules' own schema describes them in English. */
export const RULES_IN_PORTUGUESE = {
  map: 'A disposição das paredes: 1 ou 2.',
};
