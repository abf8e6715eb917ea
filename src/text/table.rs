use csv::{ByteRecord, ReaderBuilder};
use foldhash::HashMap;

use crate::error::check_count;
use crate::{Context, Result};

/// The cells of delimited text. A column is converted only when it is asked for.
#[derive(Debug, Default)]
pub struct Table {
    /// The first row.
    pub header: Vec<String>,
    /// For each later row, the place in the text just past it.
    pub row_ends: Vec<usize>,
    /// The first row with something in a cell beyond the header's last.
    pub first_long_row: Option<usize>,
    /// Every cell, unquoted, end to end.
    bytes: Vec<u8>,
    /// Cell `c` is `bytes[cells[c]..cells[c + 1]]`.
    cells: Vec<u32>,
    /// Row `r` has the cells `rows[r]..rows[r + 1]`.
    rows: Vec<usize>,
}

/// A column as its distinct texts, and each row's place among them.
#[derive(Debug, PartialEq)]
pub struct Labels<'a> {
    /// A place in `texts` for each row.
    pub codes: Vec<i64>,
    /// In order of first appearance.
    pub texts: Vec<&'a [u8]>,
}

impl Table {
    /// Splits `text`, leaving out empty rows and repeats of the header.
    ///
    /// # Errors
    /// If the text is over 4 GB, or the caller interrupts.
    pub fn split(context: &Context, text: &[u8], delimiter: u8) -> Result<Self> {
        check_count("the size of the text", text.len() as u64, 0..=u32::MAX.into())?;
        let mut reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(1 << 16)
            .from_reader(text);
        // Flexible records from memory cannot fail to be read.
        let mut read = |record: &mut ByteRecord| {
            let found = reader.read_byte_record(record).unwrap_or(false);
            found.then(|| reader.position().byte() as usize)
        };
        let (mut header, mut record) = (ByteRecord::new(), ByteRecord::new());
        read(&mut header);
        let mut table = Self {
            header: header.iter().map(|cell| String::from_utf8_lossy(cell).into()).collect(),
            bytes: Vec::with_capacity(text.len()),
            cells: Vec::with_capacity(text.len() / 4),
            rows: vec![0],
            ..Self::default()
        };
        table.cells.push(0);
        let mut checkpoint = context.checkpoint();
        while let Some(end) = read(&mut record) {
            let cells = record.as_slice();
            let unmarked = cells.strip_prefix("\u{feff}".as_bytes()).unwrap_or(cells);
            if !cells.trim_ascii().is_empty() && unmarked != header.as_slice() {
                table.push(&record, end);
            }
            if table.row_ends.len() % 4096 == 4095 {
                checkpoint()?;
            }
        }
        Ok(table)
    }

    fn push(&mut self, record: &ByteRecord, end: usize) {
        let width = self.header.len();
        if record.len() > width && record.iter().skip(width).any(|c| !c.trim_ascii().is_empty()) {
            self.first_long_row.get_or_insert(self.row_ends.len());
        }
        let mut place = self.bytes.len();
        self.cells.extend(record.iter().map(|cell| {
            place += cell.len();
            place as u32
        }));
        self.bytes.extend_from_slice(record.as_slice());
        self.rows.push(self.cells.len() - 1);
        self.row_ends.push(end);
    }

    /// The number of cells in the last row.
    #[must_use]
    pub fn last_width(&self) -> Option<usize> {
        self.rows.last_chunk().map(|[start, end]| end - start)
    }

    /// A column's cells. A row too short to reach it gives an empty one.
    fn column(&self, column: usize) -> impl Iterator<Item = &[u8]> {
        self.rows.windows(2).map(move |row| {
            if column < row[1] - row[0] {
                let cell = row[0] + column;
                &self.bytes[self.cells[cell] as usize..self.cells[cell + 1] as usize]
            } else {
                &[]
            }
        })
    }

    /// A column of plain numbers, with NaN for an empty cell. `None` if it holds anything else.
    #[must_use]
    pub fn numbers(&self, column: usize) -> Option<Vec<f64>> {
        let mut numbers = Vec::with_capacity(self.row_ends.len());
        for cell in self.column(column) {
            numbers.push(if cell.is_empty() { f64::NAN } else { fast_float2::parse(cell).ok()? });
        }
        Some(numbers)
    }

    /// A column of text.
    #[must_use]
    pub fn labels(&self, column: usize) -> Labels<'_> {
        let mut places = HashMap::default();
        let mut texts: Vec<&[u8]> = Vec::new();
        let mut code = 0;
        let codes = self.column(column).map(|cell| {
            // A match's shots repeat its teams and date, so most cells equal the one above.
            if texts.get(code) != Some(&cell) {
                code = *places.entry(cell).or_insert_with(|| {
                    texts.push(cell);
                    texts.len() - 1
                });
            }
            code as i64
        });
        Labels { codes: codes.collect(), texts }
    }
}
