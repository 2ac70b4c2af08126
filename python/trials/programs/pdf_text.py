import yonder

jvm = yonder.start(classpath="lib/*")
with jvm.org.apache.pdfbox.Loader.loadPDF(jvm.java.io.File("paper.pdf")) as pdf:
    print(jvm.org.apache.pdfbox.text.PDFTextStripper().getText(pdf))
