//! Number the few words of a long column, which otherwise takes longer than scoring its shots.

/// A column with more values than this is no vocabulary, and is left to general tools.
const MOST: usize = 1024;
const SLOT_BITS: u32 = 13;

/// Keeps the first `n` bytes of a word.
const MASKS: [u128; 16] = {
    let mut masks = [0; 16];
    let mut n = 0;
    while n < 16 {
        masks[n] = (1 << (8 * n)) - 1;
        n += 1;
    }
    masks
};

/// Each row's place among the distinct values, and the first row that holds each.
pub type Distinct = (Vec<u16>, Vec<usize>);

/// Numbers the rows' keys in order of first appearance, unless there are too many or one is `None`.
#[inline(always)]
pub fn distinct(rows: usize, key_of: impl Fn(usize) -> Option<u128>) -> Option<Distinct> {
    let mut codes = vec![0; rows];
    let (mut seen, mut firsts) = (Vec::new(), Vec::new());
    // Open addressing, so sparse that a word is nearly always in its first slot.
    let mut slots = [u16::MAX; 1 << SLOT_BITS];
    for (row, code) in codes.iter_mut().enumerate() {
        let key = key_of(row)?;
        let folded = (key as u64) ^ ((key >> 64) as u64).rotate_left(29);
        let mut slot = (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize;
        *code = loop {
            match seen.get(usize::from(slots[slot])) {
                Some(&other) if other == key => break slots[slot],
                Some(_) => slot = (slot + 1) % slots.len(),
                None if seen.len() == MOST => return None,
                None => {
                    slots[slot] = seen.len() as u16;
                    seen.push(key);
                    firsts.push(row);
                }
            }
        };
    }
    Some((codes, firsts))
}

/// [`distinct`] of the words `text[ends[row]..ends[row + 1]]`, unless one is over 15 bytes.
#[must_use]
pub fn distinct_words(text: &[u8], ends: &[i64]) -> Option<Distinct> {
    distinct(
        ends.len().checked_sub(1)?,
        #[inline(always)]
        |row| {
            let word = text.get(ends[row] as usize..ends[row + 1] as usize)?;
            // Reading a fixed width and masking it has no branch on the word's length.
            let bytes = match text[ends[row] as usize..].first_chunk() {
                Some(&bytes) => u128::from_le_bytes(bytes),
                None => word.iter().rfold(0, |bytes, &byte| bytes << 8 | u128::from(byte)),
            };
            Some(bytes & MASKS.get(word.len())? | (word.len() as u128) << 120)
        },
    )
}
