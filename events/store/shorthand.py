"""Short values that are stored for every deal, deflated against a dictionary of what most of them say.

PostgreSQL compresses no row under 2 kB, and one of these alone has little in it that repeats.
"""

import zlib

# No JSON or MessagePack array begins with it. Stored values need these very words: others need a new mark.
MARK = b"\x01"
WORDS = (
    b'{"type":"adjusted","key":"","reason":"job:case:","changes":[{"seq":,"due":[,"by_hand":true,"overrides":'
    b',"payments":[{"seq":,"findings":[{"seq":,"code":"not_illegal_","rule":"","seat":,"void":true,"quit":'
    b'"competition","lead_after_out":"partner","gains":[4,2,1],"streaks":true,"pass_needs":"double_down",'
    b'"return_card":"low","double_tribute":"by_size_then_seat","tribute":false,"passes":"implied",'
    b'"room_kind":"whole_match","scoring":"koukou","big_win_double":true,"unopened_double":true,'
    b'"wild_doubles":"either","hard":true,"patterns":["all_pungs"],'
    b'"options":{"preset":"next_lead","lead_after_out":"next","gains":[3,2,1],"streaks":false,"goal":"A",'
    b'"pass_needs":"partner_not_last","return_card":"any","double_tribute":"by_seat","tribute":true,'
    b'"passes":"recorded","goal_tries":null,"max_bomb":10,"room_kind":"per_deal","pack":null,'
    b'"deal_points":null,"rising":true,"quits":"all","stake":1,'
    b'"options":{"scoring":"kaikou","cap":300,"golden":400,"quit_penalty":400,"kong_tiles":"red_green",'
    b'"wild_kong":2,"small_win_wilds":1,"big_win_wilds":4,"next_dealer":"rotate","dead_tiles":10,"min_win":0,'
    b'"big_win_double":false,"pattern_base":"add","unopened_double":false,"golden_at_cap":false,'
    b'"sunshine":false,"wild_doubles":"none","stake":1,"tax":0,"tax_from":0,"table_fee":0,"deals":null},'
    b'"through":,"units":[{"seq":,"at":"20Z","deal":1,"points":[,"winners":[0,2],"tax":[,"fee":[0,0,0,0]}]}'
    b'{"type":"scored","at":"20Z","match":"","room":"","players":["","],"rules_version":2,"options":{"'
    b'{"deal":0,"in_deal":false,"totals":[0,0,0,0],"next_dealer":null,"last_wild":null}'
    b'{"deal":0,"in_deal":false,"totals":[0,0,0,0],"standing":{"levels":["2","2"],"order":[],'
    b'"firsts":[0,0,0,0],"lasts":[0,0,0,0],"failures":[0,0]}}'
    b'[[{"deal":1,"seq":,"points":[,"paid":[],"winner":0,"patterns":[],"hard":false,"liable":null}],[]]'
)
# A bare stream with a small window, which is quick to set up.
WINDOW_BITS = -12
MEMORY_LEVEL = 4

_primed = zlib.compressobj(wbits=WINDOW_BITS, memLevel=MEMORY_LEVEL, zdict=WORDS)


def shortened(value: bytes) -> bytes:
    """The value itself, if that is no longer."""
    deflater = _primed.copy()
    short = MARK + deflater.compress(value) + deflater.flush()
    return short if len(short) < len(value) else value


def in_full(stored: bytes) -> bytes:
    """Damaged bytes come back as they are, to be found out as any other changed row is."""
    if not stored.startswith(MARK):
        return stored
    inflater = zlib.decompressobj(WINDOW_BITS, WORDS)
    try:
        value = inflater.decompress(stored[1:])
    except zlib.error:
        return stored
    return value if inflater.eof and not inflater.unused_data else stored
