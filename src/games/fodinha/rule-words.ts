/** Each house rule, for the lobby. The rules' own schema describes them in English. */
export const RULES_IN_PORTUGUESE = {
  lives: 'Vidas com que cada um começa',
  maxCards: 'Máximo de cartas por mão; menos, se o baralho não der',
  penalty: 'Vidas perdidas por errar o palpite: a diferença, ou uma por erro',
  ties: 'Cartas iguais melam, empatam a vaza se forem as maiores, ou valem pelo naipe',
  lastBidderRule: 'O pé não pode fechar a soma no número de vazas, salvo na mão de uma carta',
  zeroBid: 'Pode-se dizer zero',
  oneCard: 'Na mão de uma carta você vê todas menos a sua, nenhuma, ou só a sua',
  allOut: 'Se todos os que restam saírem juntos: vence quem ficou menos negativo, ou jogam outra mão',
  lastBidderAlways: 'A regra do pé vale em toda mão, até na de uma carta',
  suitOrder: 'Os naipes do menor ao maior, para manilhas e empates: o ouros, e espadas, c copas, p paus',
  fixedManilhas: 'Sem vira: as manilhas são sempre 7o, Ae, 7c e 4p, da menor à maior',
  firstHand: 'A primeira mão tem uma carta, ou o máximo',
  points: 'Ninguém sai: joga-se uma ida e volta de mãos, e vence quem errar menos',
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
