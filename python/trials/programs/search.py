import yonder

lucene = yonder.start(classpath="lib/*").org.apache.lucene
directory, analyzer = lucene.store.ByteBuffersDirectory(), lucene.analysis.standard.StandardAnalyzer()
with lucene.index.IndexWriter(directory, lucene.index.IndexWriterConfig(analyzer)) as writer:
    for text in ("the quick fox", "a lazy dog", "the fox and the dog"):
        writer.addDocument([lucene.document.TextField("body", text, lucene.document.Field.Store.YES)])
searcher = lucene.search.IndexSearcher(lucene.index.DirectoryReader.open(directory))
for hit in searcher.search(lucene.queryparser.classic.QueryParser("body", analyzer).parse("fox"), 10).scoreDocs:
    print(searcher.storedFields().document(hit.doc).get("body"))
