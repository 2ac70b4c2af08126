import io

import yonder

jvm = yonder.start(classpath="lib/*")
with jvm.org.apache.poi.xssf.usermodel.XSSFWorkbook() as book:
    book.createSheet("prices").createRow(0).createCell(0).setCellValue(0.25)
    book.write(data := io.BytesIO())
