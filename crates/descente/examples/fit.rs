//! Fits a line to two columns of a CSV file: `cargo run --release --example fit FILE X Y`.

use descente::prelude::*;

fn main() -> descente::Result<()> {
    let [file, x, y] = [1, 2, 3].map(|place| std::env::args().nth(place).unwrap_or_default());
    let data = Csv::new(file).columns(x.as_str(), y.as_str())?;
    let model = data.standardised().descend().rate(0.5).steps(200)?.model();
    println!("{} rows: {}", data.points().len(), model.plain());
    Ok(())
}
