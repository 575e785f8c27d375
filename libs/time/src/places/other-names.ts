/**
 * Names that neither the list of cities nor the runtime has, each with one that the list does have,
 * or with its zone. The runtime knows countries in Chinese, but only a few of their cities.
 */
const TABLE = `
  nyc|new york city|manhattan|brooklyn|east coast|美东|美国东部 = new york
  sf|bay area|silicon valley|旧金山|三藩市|湾区|硅谷 = san francisco
  la|west coast|美西|美国西部|加州|加利福尼亚 = los angeles
  dc|washington dc|华盛顿 = America/New_York
  uk|britain|england|scotland|wales|伦敦|曼彻斯特|爱丁堡 = Europe/London
  us|usa|america = united states
  uae|阿联酋|迪拜|阿布扎比 = dubai
  korea|首尔|釜山 = seoul
  holland|阿姆斯特丹 = amsterdam
  bangalore|bombay|班加罗尔|孟买|新德里|德里 = Asia/Kolkata
  tel aviv|特拉维夫 = Asia/Jerusalem
  saigon|ho chi minh|胡志明|河内 = Asia/Ho_Chi_Minh
  bali|巴厘岛 = Asia/Makassar
  kiev|基辅 = kyiv
  vegas|拉斯维加斯 = las vegas
  hk|香港 = hong kong
  澳门 = macau
  台北|高雄 = taipei
  china|mainland china|中国|国内|内地|北京|上海|广州|深圳|杭州|成都|重庆|南京|武汉|西安|苏州|天津 = Asia/Shanghai
  长沙|郑州|青岛|厦门|合肥|济南|福州|昆明|大连|沈阳|哈尔滨|宁波|无锡|珠海|东莞|三亚|海口|贵阳 = Asia/Shanghai
  东京|大阪|京都|名古屋|福冈|北海道|札幌|冲绳 = tokyo
  曼谷|清迈|普吉岛 = bangkok
  吉隆坡 = kuala lumpur
  马尼拉 = manila
  多哈 = doha
  利雅得 = riyadh
  伊斯坦布尔 = istanbul
  巴黎 = paris
  柏林|慕尼黑|法兰克福|汉堡 = berlin
  马德里|巴塞罗那 = Europe/Madrid
  罗马|米兰 = rome
  苏黎世|日内瓦 = zurich
  维也纳 = vienna
  布拉格 = prague
  华沙 = warsaw
  布鲁塞尔 = brussels
  里斯本 = lisbon
  都柏林 = dublin
  斯德哥尔摩 = stockholm
  哥本哈根 = copenhagen
  奥斯陆 = oslo
  赫尔辛基 = helsinki
  雅典 = athens
  开罗 = cairo
  内罗毕 = nairobi
  约翰内斯堡|开普敦 = johannesburg
  波士顿|费城|迈阿密|亚特兰大 = new york
  休斯敦|休斯顿|达拉斯|奥斯汀|德州 = chicago
  西雅图 = seattle
  蒙特利尔|渥太华 = toronto
  夏威夷 = honolulu
  堪培拉 = sydney
  奥克兰|惠灵顿 = auckland`;

export const OTHER_NAMES = TABLE.trim()
  .split('\n')
  .flatMap((line) => {
    const [names = '', meaning = ''] = line.trim().split(' = ');
    return names.split('|').map((name) => ({ name, meaning }));
  });
