/** Each house rule, for the lobby. The rules' own schema names and describes them in English. */
export const RULES_IN_PORTUGUESE = {
  lives: { name: 'vidas', about: 'Vidas com que cada um começa' },
  maxCards: { name: 'cartas', about: 'Máximo de cartas por mão; menos, se o baralho não der' },
  penalty: { name: 'perda', about: 'Vidas perdidas por errar o palpite: a diferença, ou uma por erro' },
  ties: { name: 'empates', about: 'Cartas iguais melam, empatam a vaza se forem as maiores, ou valem pelo naipe' },
  lastBidderRule: {
    name: 'regra-do-pé',
    about: 'O pé não pode fechar a soma no número de vazas, salvo na mão de uma carta',
  },
  zeroBid: { name: 'zero', about: 'Pode-se dizer zero' },
  oneCard: { name: 'uma-carta', about: 'Na mão de uma carta você vê todas menos a sua, nenhuma, ou só a sua' },
  allOut: {
    name: 'todos-fora',
    about: 'Se todos os que restam saírem juntos: vence quem ficou menos negativo, ou jogam outra mão',
  },
  lastBidderAlways: { name: 'pé-sempre', about: 'A regra do pé vale em toda mão, até na de uma carta' },
  suitOrder: {
    name: 'naipes',
    about: 'Os naipes do menor ao maior, para manilhas e empates: o ouros, e espadas, c copas, p paus',
  },
  fixedManilhas: { name: 'manilha-velha', about: 'Sem vira: as manilhas são sempre 7o, Ae, 7c e 4p, da menor à maior' },
  firstHand: { name: 'primeira-mão', about: 'A primeira mão tem uma carta, ou o máximo' },
  points: { name: 'por-pontos', about: 'Ninguém sai: joga-se uma ida e volta de mãos, e vence quem errar menos' },
};

export const VALUES_IN_PORTUGUESE = {
  difference: 'diferença',
  one: 'uma',
  cancel: 'melam',
  draw: 'empatam',
  suit: 'naipe',
  forehead: 'na testa',
  blind: 'nenhuma',
  ordinary: 'só a sua',
  compare: 'comparar',
  replay: 'outra mão',
  smallest: 'uma carta',
  largest: 'o máximo',
};
