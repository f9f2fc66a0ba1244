use wintable::file::TableFile;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    TableFile::open(include_bytes!("../connect_four/6x5.wintable"))?.emit()?;
    Ok(TableFile::open(include_bytes!("../connect_four/7x6.wintable"))?.emit()?)
}
